export { ChatScreen as default } from '#web/features/notifications/chat/chat-screen.tsx';
