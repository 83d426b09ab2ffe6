export { ChatScreen as default } from '#web/features/chat/chat-screen.tsx';
